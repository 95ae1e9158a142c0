"""The quantitative evaluation of MASDA's section 4.2."""
