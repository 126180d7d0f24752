"""Each module prepares one part of the page for its template. No other report uses them."""
