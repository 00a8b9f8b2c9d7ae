"""The daily mode."""
