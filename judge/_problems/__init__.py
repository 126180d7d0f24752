"""The bundled problems. They register through the same entry points as anyone's."""
