"""`python -m rimeur`, which is how `torchrun` starts training."""

from rimeur.cli.main import main

raise SystemExit(main())
