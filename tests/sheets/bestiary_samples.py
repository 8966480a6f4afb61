"""Stat blocks of our own, laid out as they come when a page of the books is copied."""

BANDIT = "Bandit 40/3/1/2/2/2/3/2/1, Club 4"
HEADER = "HEA CAR PhB MOV AWA DEF STR STA STE"

PERSON = f"""The ferry crosses twice a day, and never after dark.
NAME: Goro of the Reeds When travelers ask about the
Brown Belt far bank, he names a price of 12 coins
{HEADER} and will not be moved. His wife
112 6 2 3 4 3 5 3 2 keeps 3 geese behind the hut, and
Ki Energy: 34 they are louder than any dog.
"""

YOKAI = f"""Page 212
Ki Energy: 15
Exp. Points: 60
NAME: Lantern Eel
It lies under bridges. Its strength: 2 grown men cannot lift it.
HEALTH POINTS: 85
CARRY POINTS: 2
PHYSICAL BEAUTY POINTS: 0
MOVEMENT POINTS: 6
AWARENESS POINTS: 5
DEFENSIVE POINTS: 3
STRENGTH POINTS: 7
STAMINA POINTS: 4
STEALTH POINTS: 8
Ki ENERGY: 22
{HEADER}
Beginner +X +1 +1 +1 +1 +1 +1 +1 +1
Veteran +20 +2 +2 +2 +2 +2 +2 +2 +2
"""

CSV = """Name,HEA,CAR,PhB,MOV,AWA,DEF,STR,STA,STE,Ki,Hansatsu,Weapons,Armor,Reward experience,Notes
Bandit,40,3,1,2,2,2,3,2,1,0,12,Club 4; Knife 2 (x2),,10,"Runs, when hurt"
Rōnin,105,5,2,3,3,3,4,3,2,20,1500,Katana 12,Helmet 2 (head),35,Owes money
"""
