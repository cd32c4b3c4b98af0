"""The event store on DynamoDB. Its keys, rows and expressions are known only here."""
