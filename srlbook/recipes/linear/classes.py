"""Classes of Portuguese lemmas, which let a rare word borrow what was learned of its like.

The lists are model-written, from general knowledge of the language. They hold no roles: what a
class means for a role is learned. A word belongs to every class that lists it.
"""

#: Classes of verbs by what their subject is, and by what their prepositional phrases can be.
VERB_CLASSES = {
    "state": """ser estar ficar permanecer continuar parecer restar sobrar faltar bastar existir
        haver constar consistir equivaler corresponder pertencer depender custar valer durar medir
        pesar caber convir importar interessar residir situar localizar figurar soar
        prevalecer predominar persistir perdurar vigorar coincidir diferir datar derivar decorrer
        provir resultar tornar virar servir funcionar jazer pairar abundar carecer""",
    "event": """acontecer ocorrer surgir aparecer desaparecer sumir nascer morrer falecer emergir
        suceder sobreviver brotar eclodir ressurgir reaparecer renascer transcorrer expirar
        fracassar falir naufragar desabar desmoronar ruir adoecer envelhecer amadurecer vazar
        sofrer padecer perecer incidir repercutir despontar desmaiar rolar""",
    "scale": """subir cair crescer aumentar diminuir baixar descer variar oscilar recuar avançar
        saltar pular despencar disparar dobrar triplicar duplicar melhorar piorar evoluir decrescer
        encolher reduzir elevar ampliar expandir valorizar desvalorizar acelerar reajustar""",
    "change": """abrir fechar quebrar mudar acabar terminar começar iniciar encerrar parar cessar
        estrear explodir estourar afundar queimar secar esfriar esquentar aquecer derreter
        congelar romper esgotar agravar alterar transformar converter espalhar estender prolongar
        recomeçar prosseguir estabilizar intensificar multiplicar deteriorar apagar acender""",
    "motion": """ir vir chegar sair entrar voltar partir retornar regressar viajar passar seguir
        andar caminhar correr fugir escapar voar embarcar desembarcar migrar rumar circular
        ingressar comparecer aterrissar pousar decolar mergulhar penetrar deslocar aproximar""",
    "put": """pôr colocar botar incluir inserir introduzir instalar depositar aplicar investir
        injetar jogar lançar atirar meter guardar esconder enterrar hospedar internar concentrar
        envolver enquadrar encaixar inscrever infiltrar basear fixar pendurar despejar gastar""",
    "transfer": """dar doar entregar enviar mandar oferecer vender pagar emprestar ceder conceder
        devolver distribuir fornecer repassar transferir destinar encaminhar remeter levar trazer
        transmitir atribuir dedicar proporcionar garantir prestar apresentar mostrar submeter
        conduzir transportar exportar servir render conferir impor reservar liberar""",
    "obtain": """receber comprar obter ganhar tirar retirar tomar roubar furtar adquirir herdar
        arrecadar cobrar conseguir extrair importar pegar recolher sacar captar exigir arrancar
        afastar excluir expulsar remover desviar descontar separar""",
    "say": """dizer afirmar declarar contar informar anunciar explicar responder perguntar comentar
        acrescentar completar admitir negar alegar argumentar revelar confirmar lembrar ressaltar
        destacar observar avisar prometer sugerir propor pedir solicitar recomendar confessar
        relatar comunicar assegurar sustentar concluir reclamar gritar escrever indagar advertir
        alertar reiterar frisar salientar enfatizar ironizar brincar rebater resumir ensinar""",
    "talk": """falar conversar discutir negociar concordar discordar brigar lutar competir disputar
        colaborar contribuir cooperar casar namorar debater reunir encontrar dialogar empatar""",
    "think": """achar pensar acreditar crer saber imaginar supor entender considerar julgar
        esperar querer desejar pretender preferir temer duvidar suspeitar perceber notar sentir
        ver ouvir reconhecer descobrir esquecer decidir resolver prever estimar calcular avaliar
        gostar adorar amar odiar detestar sonhar confiar precisar necessitar conhecer""",
    "name": """chamar considerar classificar definir qualificar nomear eleger batizar apelidar
        denominar intitular descrever apontar indicar tratar encarar interpretar escolher
        identificar caracterizar rotular tachar designar""",
    "urge": """obrigar forçar convencer persuadir convidar convocar autorizar incentivar estimular
        induzir ajudar impedir proibir acusar condenar aconselhar orientar encorajar pressionar
        instruir desafiar motivar culpar responsabilizar processar indiciar multar punir""",
    "feel": """preocupar assustar surpreender irritar agradar incomodar impressionar emocionar
        animar decepcionar espantar chocar encantar entusiasmar aborrecer divertir cansar
        envergonhar orgulhar arrepender apaixonar empolgar fascinar""",
    "join": """ligar unir juntar associar comparar misturar somar combinar vincular relacionar
        integrar incorporar adaptar adequar ajustar trocar substituir dividir limitar restringir
        aliar filiar confundir acrescentar adicionar""",
}

#: Classes of the words that head arguments.
WORD_CLASSES = {
    "time": """ano mês semana dia hora minuto segundo década século milênio época período momento
        instante tempo data prazo fase etapa temporada semestre trimestre bimestre quinzena manhã
        tarde noite madrugada meia-noite meio-dia véspera início começo fim final meados futuro
        passado presente vez ocasião verão inverno outono primavera janeiro fevereiro março abril
        maio junho julho agosto setembro outubro novembro dezembro segunda-feira terça-feira
        quarta-feira quinta-feira sexta-feira segunda terça quarta quinta sexta sábado domingo
        fim_de_semana feriado férias natal carnaval páscoa infância juventude adolescência idade
        intervalo ontem hoje amanhã anteontem agora antes depois cedo logo sempre nunca jamais
        atualmente recentemente antigamente anteriormente posteriormente imediatamente diariamente
        mensalmente anualmente semanalmente frequentemente freqüentemente raramente inicialmente
        finalmente novamente às_vezes de_novo em_seguida por_enquanto em_breve de_repente quando
        ultimamente constantemente eventualmente temporariamente previamente simultaneamente""",
    "place": """lugar local área região zona cidade país estado município capital bairro rua avenida
        praça estrada rodovia caminho centro interior exterior litoral norte sul leste oeste mundo
        continente território fronteira ilha praia mar rio lago montanha morro serra floresta mata
        campo fazenda sítio terra chão céu casa apartamento prédio edifício sala quarto cozinha
        banheiro escritório gabinete sede loja shopping supermercado restaurante bar hotel hospital
        escola colégio universidade igreja teatro cinema museu galeria estádio ginásio quadra
        parque jardim aeroporto porto estação fábrica delegacia prisão cadeia presídio favela
        palco pista porta janela mesa cama parede esquina ponte plenário auditório residência
        aqui ali lá aí cá onde perto longe dentro fora acima abaixo atrás lado frente redor""",
    "person": """pessoa homem mulher criança menino menina garoto garota rapaz moça jovem adulto
        pai mãe filho filha irmão irmã marido esposa família casal amigo colega gente povo
        presidente ministro governador prefeito senador deputado vereador candidato político líder
        secretário diretor gerente chefe assessor empresário dono funcionário trabalhador empregado
        professor aluno estudante médico advogado juiz delegado policial soldado militar
        jogador técnico treinador atleta piloto goleiro atacante zagueiro torcedor ator atriz
        cantor músico artista autor escritor jornalista repórter leitor pesquisador cientista
        economista especialista consumidor cliente usuário eleitor morador motorista passageiro
        produtor investidor vítima ladrão assaltante eu tu ele ela nós eles elas você vocês quem
        alguém ninguém""",
    "group": """governo empresa banco partido polícia equipe time clube seleção grupo comissão
        conselho ministério secretaria prefeitura congresso câmara senado justiça tribunal
        sindicato associação entidade instituição instituto organização companhia indústria
        fabricante agência órgão exército diretoria direção assessoria imprensa jornal emissora""",
    "amount": """% $% r$ us$ cr$ real dólar euro cruzeiro centavo milhão bilhão mil metade dobro
        ponto quilo tonelada metro quilômetro km litro grau cento total média muito pouco mais
        menos bastante tanto demais totalmente completamente parcialmente""",
    "event": """reunião encontro jogo partida campeonato torneio copa eleição campanha festa show
        guerra entrevista depoimento discurso debate sessão votação viagem visita treino corrida
        prova festival cerimônia almoço jantar acidente crise rodada turno estréia gestão""",
    "text": """livro texto artigo carta documento relatório nota lista página revista filme
        programa pesquisa estudo lei projeto contrato obra disco reportagem edição capítulo""",
    "manner": """forma maneira modo jeito base ritmo tom estilo força facilidade dificuldade
        cuidado rapidez clareza atenção calma bem mal melhor pior assim rápido devagar junto
        sozinho direto como""",
    "link": """mas porém contudo todavia entretanto no_entanto portanto então assim aliás também
        além_disso por_exemplo ou_seja isto_é afinal enfim inclusive pois por_isso ainda_assim
        por_outro_lado de_fato em_verdade ora""",
    "focus": """só apenas somente até mesmo já ainda quase talvez realmente certamente provavelmente
        possivelmente praticamente principalmente simplesmente sobretudo pelo_menos""",
    "negation": "não nem nunca jamais tampouco",
}


def word_classes() -> dict[str, dict[str, str]]:
    """For ``verbs`` and for other ``words``, each listed lemma's classes joined by ``+``."""

    def by_lemma(classes: dict[str, str]) -> dict[str, str]:
        names: dict[str, list[str]] = {}
        for name, lemmas in classes.items():
            for lemma in lemmas.split():
                names.setdefault(lemma, []).append(name)
        return {lemma: "+".join(found) for lemma, found in names.items()}

    return {"verbs": by_lemma(VERB_CLASSES), "words": by_lemma(WORD_CLASSES)}
