"""Learning the plans of a side: from labelled examples, or by discovering them."""
