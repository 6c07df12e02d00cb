"""CPU seconds of NumPy's reader on the numbers of a CSV, without its header and ids. Usage: read.py FILE COLUMNS"""

import sys
import time

import numpy


def once():
    start = time.process_time()
    numpy.loadtxt(sys.argv[1], delimiter=",", skiprows=1, usecols=range(1, int(sys.argv[2]) + 1))
    return time.process_time() - start


print(min(once() for _ in range(3)))
