"""The translator: network, search, rhyme choice and biases."""
