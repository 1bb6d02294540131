"""What a judge does. Actions take a transaction and never commit; queries take a view and never write."""
