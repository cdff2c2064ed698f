"""How words sound: English stress and rhyme, French syllables and rhyme."""
