// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IRandomnessCoordinator {
    /// Answers in a later transaction, by calling fulfillRandomness. Paid for by subscription.
    function requestRandomness() external returns (uint256 requestId);
}

/// Half of the takings go to a charity, half to one ticket. There is one draw and no re-roll.
contract CharityVrfRaffle {
    uint256 public constant TICKET = 0.02 ether;
    IRandomnessCoordinator public immutable coordinator;
    address public immutable charity;
    uint256 public immutable salesEnd;
    uint256 public drawDeadline;
    uint256 public requestId;
    bool public requested;
    address public winner;
    address[] public tickets;
    mapping(address => uint256) public spent;
    mapping(address => uint256) public credit;

    constructor(IRandomnessCoordinator coordinator_, address charity_) {
        require(charity_ != address(0), "charity");
        coordinator = coordinator_;
        charity = charity_;
        salesEnd = block.timestamp + 7 days;
        drawDeadline = block.timestamp + 21 days;
    }

    function buy(uint256 count) external payable {
        require(block.timestamp < salesEnd, "closed");
        require(count > 0 && count <= 50 && msg.value == count * TICKET, "payment");
        spent[msg.sender] += msg.value;
        for (uint256 i; i < count; i++) tickets.push(msg.sender);
    }

    function draw() external {
        require(block.timestamp >= salesEnd && block.timestamp < drawDeadline, "window");
        require(!requested && tickets.length > 0, "no draw");
        requested = true;
        drawDeadline = block.timestamp + 14 days;
        requestId = coordinator.requestRandomness();
    }

    function fulfillRandomness(uint256 id, uint256 word) external {
        require(msg.sender == address(coordinator) && requested && id == requestId, "denied");
        require(winner == address(0) && block.timestamp < drawDeadline, "over");
        winner = tickets[word % tickets.length];
        uint256 pot = tickets.length * TICKET;
        credit[winner] += pot / 2;
        credit[charity] += pot - pot / 2;
    }

    function refund() external {
        require(winner == address(0) && block.timestamp >= drawDeadline, "no refunds");
        credit[msg.sender] += spent[msg.sender];
        spent[msg.sender] = 0;
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        require(amount > 0, "no credit");
        credit[msg.sender] = 0;
        (bool ok, ) = msg.sender.call{value: amount}("");
        require(ok, "send failed");
    }
}
