"""What the process needs: compiled kernels, threads and the installed games."""
