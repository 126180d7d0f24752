"""A design describes an input of a format in a way that holds at any size, such as a sorted one."""
