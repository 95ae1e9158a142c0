"""From matches to a playbook."""
