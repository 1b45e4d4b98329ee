from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0013_months_and_the_data_out"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="event",
            index=models.Index(
                condition=models.Q(("kind", "setup")), fields=["stream", "seq"], name="event_setup"
            ),
        ),
    ]
