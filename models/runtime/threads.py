"""playtell shares its machine with the players, so its numeric libraries get one thread."""

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
"""For the environment, before numpy is imported."""
