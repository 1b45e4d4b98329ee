"""Remember which forms have been acted on, so that none acts twice."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0003_review_and_quicker_dealing"),
    ]

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("sent", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("led_to", models.TextField(blank=True)),
            ],
        ),
    ]
