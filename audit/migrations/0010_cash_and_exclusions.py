import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0009_months_and_the_data_out"),
        ("tables", "0016_cash_and_exclusions"),
    ]

    operations = [
        migrations.AddField(
            model_name="cashcase",
            name="table",
            field=models.TextField(db_default="", default=""),
        ),
        migrations.AddField(
            model_name="payment",
            name="changed",
            field=models.DateTimeField(db_index=True, default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="cashcase",
            name="patron",
            field=models.ForeignKey(
                db_constraint=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tables.patron",
            ),
        ),
        migrations.CreateModel(
            name="Duty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("table", models.TextField()),
                ("dealer", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("table", "dealer"), name="one_duty")
                ],
            },
        ),
    ]
