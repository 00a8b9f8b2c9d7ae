BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE dailies (
	day DATE NOT NULL, 
	"key" TEXT NOT NULL, 
	deck TEXT NOT NULL, 
	difficulty TEXT NOT NULL, 
	par INTEGER NOT NULL, 
	solution TEXT NOT NULL, 
	PRIMARY KEY (day, "key")
);
INSERT INTO "dailies" VALUES('2026-01-01','pyramid','Jc Qh 4c 7s Js 5c 9s Qd 3s 2h 2s As Jd 9d Kh Kc 6s 3h 9h Kd 8s Ac 4h Ks 3d 7d 9c 5h 4s 2d 5d 6d Ah Td Ad Th 4d 2c 8d Tc 7h 7c 6c Ts 6h 8h 5s Qc Jh 3c Qs 8c','medium',36,'p26+s p23 draw draw p25+s p19 draw p24+s p18+p22 draw p17+s p13+s p12+s p27+s p8+s p16+s draw s+w0 draw draw draw p20+s p11+s p7+p21 p15 p10+s p14 p4+p9 p5+w0 p2+p6 p3+w0 s+w0 p1+w0 s+w0 s+w0 p0+w0');
INSERT INTO "dailies" VALUES('2026-01-01','anubis','8h 6h 7c Ad 3d 4d Jc 6c Ks Qh 9s 4h 3h 4c Kh Th 4c 6h Qd 7h Kc Kd 3d Jh 8s Ts As 2d Qc Jd Ks Qc 8c 3h 9d Tc 6c 5h Qs Jh 4h 4s 3s Qs Ts Kh 9c Td 6d Ad 7d 5s 9s Qh 3c Ah 2s 8d Js Js 5s 3s As 4d 2c 2d 2s 5d 8s 7s Jc Th 5h 7d 7s 9h Qd Jd 9h 6s 2h 2c 4s Kd 5c 5c 7h 6d Tc 7c 9d Td Kc 8c Ah 5d 8h Ac Ac 6s 9c 3c 8d 2h','medium',71,'p42+p44 draw p41+w1 p33+w2 draw p38+w1 w0+w2 draw p40+w1 p32+w0 draw p43+w1 p39+w2 p35+w0 draw p37+w0 draw p25+w1 p31+w2 p24+w0 draw p29+w1 p23+w2 p34+w0 p27+w2 p26+w2 p19+p36 draw w1+w2 w0+w1 draw p22+w2 p17+w0 draw draw p16+w0 draw p11+w0 draw draw draw w0+w2 draw draw w0+w2 p28+w1 draw p18+w2 p12+p15 p7+w2 p10+p13 p6+w2 p9+w1 p4+w1 draw p5+w1 p2+w0 w1+w2 w0+w1 w0+w1 draw w1+w2 w1+w2 p3+w1 p1+w1 redeal draw w0+w2 p0+w1 draw w0+w1');
CREATE TABLE days (
	day DATE NOT NULL, 
	opens_at BIGINT NOT NULL, 
	closes_at BIGINT NOT NULL, 
	PRIMARY KEY (day)
);
INSERT INTO "days" VALUES('2026-01-01',1767225600,1767315600);
CREATE TABLE facts (
	name TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "facts" VALUES('daily secret','the secret of a test fixture');
CREATE TABLE games (
	id TEXT NOT NULL, 
	player_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	rows INTEGER NOT NULL, 
	passes INTEGER NOT NULL, 
	deck TEXT NOT NULL, 
	moves TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	assisted BOOLEAN NOT NULL, 
	private BOOLEAN NOT NULL, 
	code TEXT NOT NULL, 
	verdict TEXT NOT NULL, 
	difficulty TEXT, 
	asked_difficulty TEXT, 
	par INTEGER, 
	solution TEXT NOT NULL, 
	hint_line TEXT NOT NULL, 
	day DATE, 
	closes_at BIGINT, 
	touched_at BIGINT NOT NULL, 
	touch_order INTEGER NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "games" VALUES('4357adf56cf0f542',1,'pyramid',7,1,'Jc Qh 4c 7s Js 5c 9s Qd 3s 2h 2s As Jd 9d Kh Kc 6s 3h 9h Kd 8s Ac 4h Ks 3d 7d 9c 5h 4s 2d 5d 6d Ah Td Ad Th 4d 2c 8d Tc 7h 7c 6c Ts 6h 8h 5s Qc Jh 3c Qs 8c','p26+s p23 draw draw p25+s p19 draw p24+s p18+p22 draw p17+s p13+s p12+s p27+s p8+s p16+s draw s+w0 draw draw draw p20+s p11+s p7+p21 p15 p10+s p14 p4+p9 p5+w0 p2+p6 p3+w0 s+w0 p1+w0 s+w0 s+w0 p0+w0',36,'won',0,1,'PYR-2026-01-01','winnable','medium',NULL,36,'p26+s p23 draw draw p25+s p19 draw p24+s p18+p22 draw p17+s p13+s p12+s p27+s p8+s p16+s draw s+w0 draw draw draw p20+s p11+s p7+p21 p15 p10+s p14 p4+p9 p5+w0 p2+p6 p3+w0 s+w0 p1+w0 s+w0 s+w0 p0+w0','','2026-01-01',1767315600,1767268800,37);
INSERT INTO "games" VALUES('9444ddb921367c5d',1,'anubis',9,2,'8h 6h 7c Ad 3d 4d Jc 6c Ks Qh 9s 4h 3h 4c Kh Th 4c 6h Qd 7h Kc Kd 3d Jh 8s Ts As 2d Qc Jd Ks Qc 8c 3h 9d Tc 6c 5h Qs Jh 4h 4s 3s Qs Ts Kh 9c Td 6d Ad 7d 5s 9s Qh 3c Ah 2s 8d Js Js 5s 3s As 4d 2c 2d 2s 5d 8s 7s Jc Th 5h 7d 7s 9h Qd Jd 9h 6s 2h 2c 4s Kd 5c 5c 7h 6d Tc 7c 9d Td Kc 8c Ah 5d 8h Ac Ac 6s 9c 3c 8d 2h','draw',1,'playing',0,1,'ANU-2026-01-01','winnable','medium',NULL,71,'p42+p44 draw p41+w1 p33+w2 draw p38+w1 w0+w2 draw p40+w1 p32+w0 draw p43+w1 p39+w2 p35+w0 draw p37+w0 draw p25+w1 p31+w2 p24+w0 draw p29+w1 p23+w2 p34+w0 p27+w2 p26+w2 p19+p36 draw w1+w2 w0+w1 draw p22+w2 p17+w0 draw draw p16+w0 draw p11+w0 draw draw draw w0+w2 draw draw w0+w2 p28+w1 draw p18+w2 p12+p15 p7+w2 p10+p13 p6+w2 p9+w1 p4+w1 draw p5+w1 p2+w0 w1+w2 w0+w1 w0+w1 draw w1+w2 w1+w2 p3+w1 p1+w1 redeal draw w0+w2 p0+w1 draw w0+w1','','2026-01-01',1767315600,1767268800,39);
INSERT INTO "games" VALUES('138078de14028799',1,'lesson',4,1,'3s Jd 5c Qs 9c Ah 6h 7s Kc 4d Td 2c 8h','p6+p7',1,'playing',0,1,'','unknown',NULL,NULL,NULL,'','',NULL,NULL,1767268800,41);
INSERT INTO "games" VALUES('40fb533cf5b6bb98',1,'pyramid',6,2,'8c 5d Ts 2c Ac 4h 4c 7c Th 8d Kc 6d Qd 3h Jc 2d Ks 5c Ah 9d Kd 7h 7d 6c Qs 9h Qh Jd 5s 6h 6s 5h 8s 4d 2s 2h 9s 4s 9c Td 8h Ad Qc 3d As 3c Tc 7s 3s Kh Js Jh','draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw redeal draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw draw p15+w0 p20 p16 p10',67,'lost',0,0,'PYR-GCP162FC-R6P2','winnable','easy','easy',51,'p16 p20 draw draw s+w0 p18+s draw draw p15+s p10 draw draw draw draw p17+s p19+s p14+s draw draw s+w0 draw p13+s draw p12+s draw p8+s s+w0 draw s+w0 p11+s draw s draw draw redeal draw p6+s draw p9+s p7+s p4+w0 s+w0 draw draw p5+s draw p2+s p3+s p1+w0 s+w0 p0+w0','',NULL,NULL,1767268800,109);
INSERT INTO "games" VALUES('ca19059fa34e6b82',1,'pyramid',7,1,'5s 9s 5d Qd 2c 3c Jh Kd 7d Kc 7c 5c 4h 9c 7h Js Ac 2d 4s 3s Qc 6h As Td 8c 2h Jd 4d Jc 5h 8h 6c Th Kh Ah 6d 3h 9d 8d Qs Qh Tc 3d Ts 9h 2s Ks 6s 7s 4c Ad 8s','',1,'gave-up',1,1,'PYR-6FXJH10J','winnable','easy','easy',36,'p25+s p24+s draw draw draw s draw draw p23+s p18+s p17+p26 draw p22+s p16+s p19+s p12+p13 p8+p21 p11+w0 p7 p4+p15 p10+w0 draw s+w0 p27+s p6+s p20+w0 s p14+s p9 p5+w0 s+w0 p2+w0 draw p3+s p1+w0 p0+s','',NULL,NULL,1767268800,111);
INSERT INTO "games" VALUES('4d385674022d88b2',1,'anubis',9,2,'4s Qs 6h Qd 8c 8h 4d Jc Ts 3h Qs 5c Ac Ad 7c 4c Qd 9h 9s Qc Kc Qc 5h 9d 7s 3h Jh 2h Th 3s 2d 6s 7c 6c 3c 3s 6h 2d 8d Kd 5c 8h Kd 9d 4h As 2h 6c Td Ts 7h Ks 2c 7s 6s 7h Ad Ac Ah 9c Th 3d Jh 7d Tc 5h 9s 6d 8s Kc 5s Tc 8d 5d 8s Ah Kh As 9h 4d Qh 4c Jc Qh 2s Js 5s 2c Jd 6d 7d 4h 5d 4s 9c 8c Js Ks 2s Kh 3d Jd Td 3c','draw',1,'playing',0,0,'ANU-WZCRJ60F','winnable','easy','easy',72,'p40+p41 draw p32+w2 draw p33+w2 p25+w0 p43+p44 p34+w1 draw p36+w2 draw w0+w1 p26+p37 p19+w2 draw draw p35+w0 p27+w2 p28+w1 draw p31+w0 p38+w2 draw p24+w1 draw p29+w2 w1+w2 draw w0+w1 draw p21+w2 draw w0+w1 draw p18+w0 p30+w1 p13+w2 w0+w2 p22+w2 draw w0+w1 draw w0+w1 p14+w2 draw p23+w1 p15+p17 p12+p16 p9+w1 draw w0+w1 draw w0+w2 p10+w1 draw p8+w1 w1+w2 p11+w2 p7+w1 p4+w2 p5+w2 p2+w0 p6+w0 draw w0+w1 p3+w0 p1+w0 p0+w2','',NULL,NULL,1767268800,113);
CREATE TABLE members (
	server_id BIGINT NOT NULL, 
	player_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	PRIMARY KEY (server_id, player_id)
)
 WITHOUT ROWID

;
INSERT INTO "members" VALUES(10,1,'Zoë 🐪',0);
CREATE TABLE players (
	player_id BIGINT NOT NULL, 
	theme TEXT, 
	four_colour BOOLEAN NOT NULL, 
	find_pairs BOOLEAN NOT NULL, 
	text_board BOOLEAN NOT NULL, 
	lesson_offered BOOLEAN NOT NULL, 
	PRIMARY KEY (player_id)
);
INSERT INTO "players" VALUES(1,'papyrus',1,0,0,0);
CREATE TABLE ready_deals (
	code TEXT NOT NULL, 
	"key" TEXT NOT NULL, 
	difficulty TEXT NOT NULL, 
	par INTEGER NOT NULL, 
	solution TEXT NOT NULL, 
	PRIMARY KEY (code)
);
INSERT INTO "ready_deals" VALUES('PYR-7MF1YGAV','pyramid','easy',36,'p22+p23 p24+p25 p16+p17 p11+p27 draw draw draw p26+s p19+s p18+s p12 p13+s p8+p21 draw p15+s p20+s s p7+p14 p9+s s s+w0 p10+s s+w0 p6+w0 p3+w0 draw draw draw p4+s p1+p5 s+w0 s+w0 p2+s p0 s+w0');
CREATE TABLE results (
	server_id BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	day DATE NOT NULL, 
	player_id BIGINT NOT NULL, 
	game_id TEXT NOT NULL, 
	finished BOOLEAN NOT NULL, 
	won BOOLEAN NOT NULL, 
	score INTEGER NOT NULL, 
	cards_left INTEGER NOT NULL, 
	moves INTEGER NOT NULL, 
	points INTEGER NOT NULL, 
	PRIMARY KEY (server_id, "key", day, player_id)
)
 WITHOUT ROWID

;
INSERT INTO "results" VALUES(0,'anubis','2026-01-01',1,'9444ddb921367c5d',0,0,45,103,1,0);
INSERT INTO "results" VALUES(0,'pyramid','2026-01-01',1,'4357adf56cf0f542',1,1,0,0,36,43);
INSERT INTO "results" VALUES(10,'pyramid','2026-01-01',1,'4357adf56cf0f542',1,1,0,0,36,43);
CREATE TABLE servers (
	server_id BIGINT NOT NULL, 
	channel_id BIGINT, 
	role_id BIGINT, 
	private_practice BOOLEAN NOT NULL, 
	posted_day DATE, 
	post_failed BOOLEAN NOT NULL, 
	removed_at BIGINT, 
	PRIMARY KEY (server_id)
);
INSERT INTO "servers" VALUES(10,11,12,0,'2025-12-31',0,NULL);
CREATE TABLE spent_tries (
	digest TEXT NOT NULL, 
	closes_at BIGINT NOT NULL, 
	PRIMARY KEY (digest)
);
INSERT INTO "spent_tries" VALUES('7a0d55516159d38df65301d7aa2d6c72fcb4d6769dd0951701859604c191f49e',1767315600);
CREATE INDEX games_by_code ON games (code);
CREATE INDEX games_by_player ON games (player_id, touch_order);
CREATE INDEX games_by_status ON games (status, player_id);
CREATE INDEX members_by_player ON members (player_id);
CREATE INDEX results_by_player ON results (player_id, day, "key", server_id);
COMMIT;
