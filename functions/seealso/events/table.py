"""The one DynamoDB table, and its keys.

| pk                | sk        | holds                                           |
|-------------------|-----------|-------------------------------------------------|
| reader#ID         | profile   | the latest views, or the mark of an erasure     |
| reader#ID         | view#ID   | a known reader's view, with what followed it    |
| view#ID           | view      | an anonymous view, with what followed it        |
| unknown#SITE#SLOT | unknown   | an item that the catalogue lacks                |

All that is known of a reader shares a partition, so erasure needs no index, which would double the cost of writes.
"""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient

Item = dict[str, Any]  # In DynamoDB's typed notation.

FORMAT = 1
DAY = 86_400
READER = "reader#"

_BATCH = 25
_BATCH_ATTEMPTS = 6


class BusyError(Exception):
    """DynamoDB kept handing part of a batch back."""


def item_key(partition: str, sort: str) -> Item:
    return {"pk": {"S": partition}, "sk": {"S": sort}}


def key_of(item: Item) -> Item:
    return {"pk": item["pk"], "sk": item["sk"]}


def number(value: int) -> Item:
    return {"N": str(value)}


def stamp(expires: int) -> Item:
    """What every item carries."""
    return {"format": number(FORMAT), "expires": number(expires)}


def is_live(item: Item, now: int) -> bool:
    """DynamoDB deletes expired items days late."""
    return int(item["expires"]["N"]) > now


class EventTable:
    def __init__(self, client: "DynamoDBClient", name: str) -> None:
        self._client = client
        self._name = name

    def get(self, key: Item, now: int) -> Item | None:
        item = self._client.get_item(TableName=self._name, Key=key, ConsistentRead=True).get("Item")
        return item if item and is_live(item, now) else None

    def put(self, item: Item) -> Item:
        """Returns the item that this one replaced, or an empty one."""
        return self._client.put_item(TableName=self._name, Item=item, ReturnValues="ALL_OLD").get("Attributes", {})

    def put_new(self, item: Item) -> bool:
        """False if there is an item with the same key, which is left as it is."""
        try:
            self._client.put_item(TableName=self._name, Item=item, ConditionExpression="attribute_not_exists(pk)")
        except self._client.exceptions.ConditionalCheckFailedException:
            return False
        return True

    def update(
        self, key: Item, change: str, condition: str, values: Mapping[str, Item], names: Mapping[str, str] | None = None
    ) -> tuple[bool, Item]:
        """Whether the condition held, and the item as it now stands."""
        naming: dict[str, Any] = {"ExpressionAttributeNames": names} if names else {}
        try:
            reply = self._client.update_item(
                TableName=self._name,
                Key=key,
                UpdateExpression=change,
                ConditionExpression=condition,
                ExpressionAttributeValues=values,
                ReturnValues="ALL_NEW",
                ReturnValuesOnConditionCheckFailure="ALL_OLD",
                **naming,
            )
        except self._client.exceptions.ConditionalCheckFailedException as refusal:
            details: Mapping[str, Any] = refusal.response
            return False, details.get("Item", {})
        return True, reply["Attributes"]

    def items_in(self, partition: str) -> Iterator[Item]:
        pages = self._client.get_paginator("query").paginate(
            TableName=self._name,
            KeyConditionExpression="pk = :partition",
            ExpressionAttributeValues={":partition": {"S": partition}},
            ConsistentRead=True,
        )
        return (item for page in pages for item in page["Items"])

    def scan(self) -> Iterator[Item]:
        pages = self._client.get_paginator("scan").paginate(TableName=self._name)
        return (item for page in pages for item in page["Items"])

    def write_all(self, *, put: Sequence[Item] = (), delete: Sequence[Item] = ()) -> None:
        writes: list[Any] = [{"PutRequest": {"Item": item}} for item in put]
        writes += [{"DeleteRequest": {"Key": key}} for key in delete]
        for start in range(0, len(writes), _BATCH):
            self._write_batch({self._name: writes[start : start + _BATCH]})

    def _write_batch(self, batch: Mapping[str, Any]) -> None:
        for attempt in range(_BATCH_ATTEMPTS):
            batch = self._client.batch_write_item(RequestItems=batch).get("UnprocessedItems", {})
            if not batch:
                return
            time.sleep(0.02 * 2**attempt)
        raise BusyError
