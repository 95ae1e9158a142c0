"""The tank simulator, after the one that Takács, Butler and Demiris describe under "Experiments"."""
