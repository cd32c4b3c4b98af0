"""Clients for AWS, and its errors as messages."""

import json
from binascii import a2b_base64
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import boto3
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, NoRegionError

from seealso.errors import UserError
from seealso.publishing.upload import CONNECTIONS

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient
    from mypy_boto3_s3 import S3Client


def s3_client(session: boto3.Session) -> "S3Client":
    # S3 asks a client to slow down while it spreads a new prefix over its servers.
    patient = Config(max_pool_connections=CONNECTIONS, retries={"mode": "standard", "max_attempts": 8})
    return session.client("s3", config=patient)


def dynamodb_client(session: boto3.Session) -> "DynamoDBClient":
    """For the nightly scan, which reads every live event and is paid for by the minute."""
    client = session.client("dynamodb")
    client.meta.events.register("before-parse.dynamodb.Scan", _take_items)
    return client


def _take_items(response_dict: dict[str, Any], customized_response_dict: dict[str, Any], **_: object) -> None:
    """botocore walks its model for every attribute, at several times the cost of reading the JSON."""
    if response_dict["status_code"] == 200:
        customized_response_dict.update(json.loads(response_dict["body"], object_hook=_with_bytes))
        response_dict["body"] = b"{}"


def _with_bytes(value: dict[str, Any]) -> dict[str, Any]:
    # Sets of bytes stay as text. Only a profile has one, and the scan does not read it.
    return {"B": a2b_base64(value["B"])} if type(value.get("B")) is str else value


@contextmanager
def aws_errors() -> Iterator[None]:
    try:
        yield
    except NoCredentialsError:
        raise UserError("There are no AWS credentials. Run `aws configure`, or set AWS_PROFILE.") from None
    except NoRegionError:
        raise UserError("There is no AWS region. Set `region` under [deployment] in seealso.toml.") from None
    except (Boto3Error, BotoCoreError, ClientError) as error:
        raise UserError(f"AWS: {error}") from None
