"""An input format describes a problem's input once. This package reads, checks and makes inputs."""
