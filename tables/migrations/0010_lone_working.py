from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0009_patrons"),
    ]

    operations = [
        migrations.AddField(
            model_name="device",
            name="last_in_step",
            field=models.DateTimeField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="lone",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="They open, count, correct, rule and close with a reason in place of a "
                "second person. Each such act goes up for review.",
                verbose_name="the dealer works alone",
            ),
        ),
    ]
