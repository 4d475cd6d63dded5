"""What a person is shown of a view: its words, its layout and its picture. Internal."""
