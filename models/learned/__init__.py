"""What a playbook holds."""
