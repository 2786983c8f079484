// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

/**
 * @title WeeklyDraw
 * @notice A raffle in rounds. The winning number comes from a randomness service once sales have ended.
 *         If the service stays silent, every ticket is refunded.
 */
contract WeeklyDraw {
    uint256 public constant TICKET_PRICE = 100_000_000 gwei;
    uint256 public constant ROUND_LENGTH = 7 days;
    uint256 public constant ANSWER_WINDOW = 2 days;

    address public immutable i_randomnessService;
    uint256 public immutable i_genesis;

    mapping(uint256 round => address[]) private s_tickets;
    mapping(uint256 round => mapping(address player => uint256)) public s_spent;
    mapping(uint256 round => address) public s_winner;
    mapping(address player => uint256) public s_winnings;

    event TicketBought(uint256 indexed round, address indexed player);
    event WinnerDrawn(uint256 indexed round, address indexed winner, uint256 prize);

    constructor(address randomnessService) {
        i_randomnessService = randomnessService;
        i_genesis = block.timestamp;
    }

    function currentRound() public view returns (uint256) {
        return (block.timestamp - i_genesis) / ROUND_LENGTH;
    }

    function salesEnd(uint256 round) public view returns (uint256) {
        return i_genesis + (round + 1) * ROUND_LENGTH;
    }

    function buyTicket() external payable {
        require(msg.value == TICKET_PRICE, "Wrong ticket price");
        uint256 round = currentRound();
        s_tickets[round].push(msg.sender);
        s_spent[round][msg.sender] += msg.value;
        emit TicketBought(round, msg.sender);
    }

    function fulfilRandomness(uint256 round, uint256 randomWord) external {
        require(msg.sender == i_randomnessService, "Not the randomness service");
        uint256 end = salesEnd(round);
        require(block.timestamp >= end && block.timestamp < end + ANSWER_WINDOW, "Outside the window");
        address[] storage tickets = s_tickets[round];
        require(s_winner[round] == address(0) && tickets.length > 0, "Nothing to draw");

        address winner = tickets[uint256(keccak256(abi.encode(randomWord, round))) % tickets.length];
        uint256 prize = tickets.length * TICKET_PRICE;
        s_winner[round] = winner;
        s_winnings[winner] += prize;
        emit WinnerDrawn(round, winner, prize);
    }

    function collectWinnings() external {
        uint256 amount = s_winnings[msg.sender];
        s_winnings[msg.sender] = 0;
        _payCaller(amount);
    }

    function refundTickets(uint256 round) external {
        require(block.timestamp >= salesEnd(round) + ANSWER_WINDOW, "Round is not over");
        require(s_winner[round] == address(0), "Round was drawn");
        uint256 amount = s_spent[round][msg.sender];
        s_spent[round][msg.sender] = 0;
        _payCaller(amount);
    }

    function _payCaller(uint256 amount) private {
        require(amount > 0, "Nothing to pay");
        (bool success,) = payable(msg.sender).call{value: amount}("");
        require(success, "Payment failed");
    }
}
