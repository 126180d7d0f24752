"""Once a failure is small, the inputs near it show which of its values matter."""
