"""A warm JVM runs a Java or Kotlin program on many small cases, loading it anew for each."""
