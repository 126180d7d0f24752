"""Place square tiles by the scan, and print the window. After Bob Walton's `tile`."""
