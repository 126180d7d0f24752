import sys

from propjudge._cli.main import main

sys.exit(main())
