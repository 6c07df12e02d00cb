"""Times NumPy's reader on the numbers of a CSV, without its header and ids. Usage: read.py FILE COLUMNS"""

import sys
import time

import numpy

start = time.process_time()
numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1, usecols=range(1, int(sys.argv[2]) + 1))
print(time.process_time() - start)
