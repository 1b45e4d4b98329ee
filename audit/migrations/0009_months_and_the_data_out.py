import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0008_venues"),
    ]

    operations = [
        migrations.CreateModel(
            name="ClosedMonth",
            fields=[
                ("month", models.DateField(primary_key=True, serialize=False)),
                ("books", models.JSONField()),
                ("last_report", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Bookkeeping",
            fields=[
                (
                    "id",
                    models.SmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                (
                    "tax_bands",
                    models.JSONField(blank=True, default=list, verbose_name="gaming tax"),
                ),
                (
                    "carries_losses",
                    models.BooleanField(
                        default=False,
                        verbose_name="a losing month is carried forward against later ones",
                    ),
                ),
                ("cash", models.CharField(blank=True, max_length=30, verbose_name="Cash")),
                ("markers", models.CharField(blank=True, max_length=30, verbose_name="Markers")),
                ("vouchers", models.CharField(blank=True, max_length=30, verbose_name="Vouchers")),
                (
                    "cashless",
                    models.CharField(blank=True, max_length=30, verbose_name="Cashless payments"),
                ),
                (
                    "trays",
                    models.CharField(blank=True, max_length=30, verbose_name="Chips in the trays"),
                ),
                (
                    "cage",
                    models.CharField(blank=True, max_length=30, verbose_name="Chips in the cage"),
                ),
                (
                    "revenue",
                    models.CharField(blank=True, max_length=30, verbose_name="Gaming revenue"),
                ),
                (
                    "suspense",
                    models.CharField(blank=True, max_length=30, verbose_name="Not accounted for"),
                ),
                ("tax", models.CharField(blank=True, max_length=30, verbose_name="Gaming tax")),
                (
                    "tax_due",
                    models.CharField(blank=True, max_length=30, verbose_name="Gaming tax to pay"),
                ),
                (
                    "shares",
                    models.CharField(blank=True, max_length=30, verbose_name="Hosts' shares"),
                ),
                (
                    "shares_due",
                    models.CharField(
                        blank=True, max_length=30, verbose_name="Hosts' shares to pay"
                    ),
                ),
                (
                    "disputes",
                    models.CharField(
                        blank=True, max_length=30, verbose_name="Disputes paid from the cage"
                    ),
                ),
            ],
            options={
                "verbose_name": "tax and accounts",
                "verbose_name_plural": "tax and accounts",
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_bookkeeping")
                ],
            },
        ),
        migrations.CreateModel(
            name="ErrandPiece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "errand",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="audit.errand",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Release",
            fields=[
                ("number", models.BigIntegerField(primary_key=True, serialize=False)),
                ("stream", models.TextField()),
                ("first_seq", models.BigIntegerField()),
                ("last_seq", models.BigIntegerField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("stream", "last_seq"), name="release_end")
                ],
            },
        ),
        migrations.RunSQL(
            """
            CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON audit_closedmonth
                FOR EACH STATEMENT EXECUTE FUNCTION refuse_change();
            ALTER TABLE audit_closedmonth ENABLE ALWAYS TRIGGER append_only;
            """
        ),
    ]
