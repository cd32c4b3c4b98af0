"""Clients for AWS, and its errors as messages."""

from collections.abc import Iterator
from contextlib import contextmanager

import boto3
from boto3.exceptions import Boto3Error
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, NoCredentialsError, NoRegionError

from seealso.errors import UserError
from seealso.events.dynamodb.store import DynamoStore
from seealso.events.store import EventStore
from seealso.publishing.destination import S3
from seealso.publishing.upload import CONNECTIONS


def s3_client(session: boto3.Session) -> S3:
    # S3 asks a client to slow down while it spreads a new prefix over its servers.
    patient = Config(max_pool_connections=CONNECTIONS, retries={"mode": "standard", "max_attempts": 8})
    return session.client("s3", config=patient)


def event_store(session: boto3.Session, table: str) -> EventStore:
    return DynamoStore(session.client("dynamodb"), table)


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
