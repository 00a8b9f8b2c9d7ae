"""One room for each thing that a person does. No room imports another."""
