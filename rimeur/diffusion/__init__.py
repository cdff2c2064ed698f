"""Writing poems by diffusion: schedules, denoisers, guidance and samplers."""
