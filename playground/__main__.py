import sys
from multiprocessing import freeze_support

from playground.cli import main

freeze_support()  # In a frozen app, a child process starts here too.
sys.exit(main())
