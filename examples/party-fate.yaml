format: 1
ruleset: fate
title: The night train to Varna

characters:
  Ilse:
    aspects: [Disgraced Customs Inspector, Cannot Leave a Lock Alone]
    skills: {Investigate: Great, Burglary: Good, Notice: Good, Athletics: Fair, Shoot: Fair, Will: Fair,
             Contacts: Average, Deceive: Average, Fight: Average, Stealth: Average}
  Marek:
    aspects: [Circus Strongman, Too Proud to Run]
    skills: {Fight: Great, Physique: Good, Provoke: Good, Athletics: Fair, Crafts: Fair, Rapport: Fair,
             Drive: Average, Empathy: Average, Notice: Average, Will: Average}
