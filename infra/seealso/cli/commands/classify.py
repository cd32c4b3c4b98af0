"""`seealso classify`"""

import json
import os
from pathlib import Path

import click

from seealso.errors import UserError


@click.command()
@click.argument("files", metavar="PDF...", nargs=-1, required=True)
@click.option("--authors", type=click.IntRange(min=1), help="How many authors each PDF has, if you know.")
def command(files: tuple[str, ...], authors: int | None) -> None:
    """Tell whether each PDF is a paper, a thesis or slides.

    Prints one JSON line for each. A PDF that cannot be read is named on standard error, and the exit status is 1.
    """
    from concurrent.futures import ThreadPoolExecutor

    from seealso.catalogue.classifiers.document_type import trained_model
    from seealso.catalogue.classifiers.pdf import count_pdf

    failed = False
    threads = ThreadPoolExecutor(os.cpu_count())
    try:
        readings = [threads.submit(count_pdf, Path(file)) for file in files]
        model = trained_model()
        for file, counts in zip(files, readings, strict=True):
            try:
                verdict = model.classify(counts.result(), authors)
            except UserError as error:
                failed = True
                click.echo(error, err=True)
            else:
                click.echo(json.dumps({"file": file, "type": verdict.type, "confidence": round(verdict.confidence, 3)}))
    finally:
        threads.shutdown(cancel_futures=True)
    if failed:
        raise SystemExit(1)
