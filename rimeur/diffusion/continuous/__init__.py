"""PoetryDiffusion: continuous diffusion over word embeddings, guided by trained metrical controllers."""
