from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0020_totals_of_shifts"),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="payouts",
            field=models.BinaryField(null=True),
        ),
    ]
