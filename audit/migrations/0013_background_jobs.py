from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("audit", "0012_past_reviews_and_corrections")]

    operations = [
        migrations.RenameModel("Errand", "BackgroundJob"),
        migrations.RenameModel("ErrandPiece", "FilePiece"),
        migrations.RenameField("FilePiece", "errand", "job"),
    ]
