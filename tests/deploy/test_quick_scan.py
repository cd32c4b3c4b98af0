import boto3
import pytest
from botocore.exceptions import ClientError

from seealso.events.dynamodb.table import EventTable


def test_the_quick_scan_gives_what_botocore_does(account):
    table = account.storage.table
    for number in range(5):
        item = {"pk": {"S": f"é{number}"}, "sk": {"S": "B"}, "B": {"B": bytes([number, 255])}, "n": {"N": "1"}}
        item["visits"] = {"L": [{"B": b"\x00"}, {"BOOL": True}, {"BS": [b"\xff"]}, {"M": {"B": {"S": "text"}}}]}
        account.dynamodb.put_item(TableName=table, Item=item)
    client = boto3.client("dynamodb")
    found = list(EventTable(client, table).scan())
    assert found == account.dynamodb.scan(TableName=table)["Items"]
    assert len(found) == 5
    with pytest.raises(ClientError, match="ResourceNotFound"):
        list(EventTable(client, "absent").scan())
