import os

import numpy  # noqa: F401  Loaded first, so that its threads can be limited.
from threadpoolctl import threadpool_limits

os.environ["QT_QPA_PLATFORM"] = "offscreen"
threadpool_limits(1)
