from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0012_venues"),
    ]

    operations = [
        migrations.CreateModel(
            name="SystemToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="What it is or what it is for.",
                        max_length=100,
                        verbose_name="Name",
                    ),
                ),
                ("digest", models.CharField(editable=False, max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="created")),
                (
                    "revoked",
                    models.BooleanField(
                        default=False,
                        help_text="For good: issue a new one instead.",
                        verbose_name="revoked",
                    ),
                ),
            ],
            options={
                "verbose_name": "read-only token",
                "verbose_name_plural": "read-only tokens",
                "ordering": ["id"],
            },
        ),
        migrations.AddField(
            model_name="staff",
            name="licence",
            field=models.CharField(
                blank=True, db_default="", max_length=60, verbose_name="licence number"
            ),
        ),
        migrations.AddField(
            model_name="staff",
            name="licence_until",
            field=models.DateField(
                blank=True,
                help_text="Managers are warned 60 days ahead.",
                null=True,
                verbose_name="licensed until",
            ),
        ),
    ]
