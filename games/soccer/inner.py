"""The decorator for the parts of soccer's detector."""

from numba.extending import register_jitable

inner = register_jitable(_nrt=False, error_model="numpy", no_cfunc_wrapper=True)
"""For a function that only kernels call and that allocates nothing. With no reference counts, division checks or
wrappers, it compiles sooner."""
