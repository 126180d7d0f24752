"""Results as HTML, CSV and JUnit XML. Private: use the command line."""
