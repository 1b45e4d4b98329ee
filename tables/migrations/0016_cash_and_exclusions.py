from typing import Any

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
from django.db import migrations, models

from tables.models.patron import document_key


def index_documents(apps: Any, schema_editor: object) -> None:
    Patron = apps.get_model("tables", "Patron")
    patrons = list(Patron.objects.exclude(document=""))
    for patron in patrons:
        patron.document_keys = list(filter(None, [document_key(patron.document, patron.name)]))
    Patron.objects.bulk_update(patrons, ["document_keys"], batch_size=500)


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0015_every_control_on"),
    ]

    operations = [
        migrations.AddField(
            model_name="patron",
            name="document_keys",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(),
                db_default=[],
                default=list,
                editable=False,
                size=None,
            ),
        ),
        migrations.AddField(
            model_name="patron",
            name="former_cards",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.TextField(),
                db_default=[],
                default=list,
                editable=False,
                size=None,
            ),
        ),
        migrations.RunPython(index_documents),
        migrations.AlterField(
            model_name="policy",
            name="cash_rules",
            field=models.CharField(
                choices=[("us", "United States"), ("eu", "European Union")],
                db_default="",
                default="",
                help_text="Either amount below replaces its figure.",
                max_length=2,
                verbose_name="cash thresholds",
            ),
        ),
        migrations.AddIndex(
            model_name="patron",
            index=django.contrib.postgres.indexes.GinIndex(
                fastupdate=False, fields=["former_cards"], name="patron_former_cards"
            ),
        ),
        migrations.AddIndex(
            model_name="patron",
            index=django.contrib.postgres.indexes.GinIndex(
                fastupdate=False, fields=["document_keys"], name="patron_documents"
            ),
        ),
    ]
