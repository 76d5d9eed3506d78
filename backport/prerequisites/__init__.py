"""What a change needs and a target lacks, checked to be enough."""
