// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract OptimisticAnswerOracle {
    enum State {
        Open,
        Proposed,
        Disputed,
        Settled
    }

    struct Query {
        address requester;
        address proposer;
        address disputer;
        uint256 reward;
        uint256 deadline;
        int256 answer;
        State state;
    }
    uint256 public constant BOND = 5 ether;
    uint256 public constant LIVENESS = 1 days;
    Query[] public queries;
    mapping(address => uint256) public credit;
    address public owner = msg.sender;

    modifier onlyOwner() {
        require(msg.sender == owner, "not owner");
        _;
    }
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant");
        entered = 2;
        _;
        entered = 1;
    }

    event Asked(uint256 indexed id, string question);
    event Settled(uint256 indexed id, int256 answer);

    function ask(string calldata question) external payable returns (uint256 id) {
        id = queries.length;
        Query storage q = queries.push();
        q.requester = msg.sender;
        q.reward = msg.value;
        q.deadline = block.timestamp + 30 days;
        emit Asked(id, question);
    }

    function abandon(uint256 id) external {
        Query storage q = queries[id];
        require(q.state == State.Open && block.timestamp > q.deadline, "active");
        q.state = State.Settled;
        credit[q.requester] += q.reward;
    }

    function propose(uint256 id, int256 answer) external payable {
        Query storage q = queries[id];
        require(q.state == State.Open && msg.value == BOND, "cannot propose");
        q.state = State.Proposed;
        q.proposer = msg.sender;
        q.answer = answer;
        q.deadline = block.timestamp + LIVENESS;
    }

    function dispute(uint256 id) external payable {
        Query storage q = queries[id];
        require(q.state == State.Proposed && block.timestamp < q.deadline, "cannot dispute");
        require(msg.value == BOND, "bad bond");
        q.state = State.Disputed;
        q.disputer = msg.sender;
    }

    function settle(uint256 id) external {
        Query storage q = queries[id];
        require(q.state == State.Proposed && block.timestamp >= q.deadline, "not ready");
        q.state = State.Settled;
        credit[q.proposer] += BOND + q.reward;
        emit Settled(id, q.answer);
    }

    function arbitrate(uint256 id, int256 answer) external onlyOwner nonReentrant {
        Query storage q = queries[id];
        require(q.state == State.Disputed, "not disputed");
        (address winner, address loser) = answer == q.answer
            ? (q.proposer, q.disputer)
            : (q.disputer, q.proposer);
        q.state = State.Settled;
        q.answer = answer;
        uint256 rebate = BOND / 10;
        credit[winner] += 2 * BOND - rebate + q.reward;
        credit[loser] += rebate;
        emit Settled(id, answer);
    }

    function withdraw(address to) external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _sendEth(to, amount);
    }

    function _sendEth(address to, uint256 amount) internal {
        (bool ok, ) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
