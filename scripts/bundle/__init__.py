"""What package.py runs: `build` makes the archive, of the `contents` and their `notices`."""
