// Intended: the first stranger to prove the answer to a posted hash takes its whole bounty, using commit and reveal.
// Intended: each commitment pays a small fee into the bounty, and the poster takes everything back if it expires unsolved.
pragma solidity ^0.8.20;

contract PreimageBounties {
    struct Bounty { address poster; bytes32 target; uint256 prize; uint256 expiry; bool closed; }

    uint256 public constant ENTRY_FEE = 0.001 ether;
    uint256 public constant REVEAL_DELAY = 1 hours;
    Bounty[] public bounties;
    mapping(uint256 => mapping(address => mapping(bytes32 => uint256))) public committedAt;
    mapping(address => uint256) public credit;

    event Posted(uint256 indexed id, bytes32 target, uint256 prize);
    event Solved(uint256 indexed id, address indexed solver, bytes answer);

    function post(bytes32 target, uint256 length) external payable {
        require(msg.value > 0 && length >= 3 days && length <= 730 days, "terms");
        emit Posted(bounties.length, target, msg.value);
        bounties.push(Bounty(msg.sender, target, msg.value, block.timestamp + length, false));
    }

    function commit(uint256 id, bytes32 commitment) external payable {
        Bounty storage b = bounties[id];
        require(!b.closed && block.timestamp + 1 days <= b.expiry, "closed");
        require(msg.value == ENTRY_FEE && committedAt[id][msg.sender][commitment] == 0, "entry");
        committedAt[id][msg.sender][commitment] = block.timestamp;
        b.prize += msg.value;
    }

    function reveal(uint256 id, bytes calldata answer, bytes32 salt) external {
        Bounty storage b = bounties[id];
        uint256 when = committedAt[id][msg.sender][keccak256(abi.encode(id, msg.sender, answer, salt))];
        require(!b.closed && block.timestamp <= b.expiry, "closed");
        require(when != 0 && block.timestamp >= when + REVEAL_DELAY, "commitment");
        require(keccak256(answer) == b.target, "wrong answer");
        _close(b, msg.sender);
        emit Solved(id, msg.sender, answer);
    }

    function expire(uint256 id) external {
        Bounty storage b = bounties[id];
        require(!b.closed && block.timestamp > b.expiry, "not expired");
        _close(b, b.poster);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _send(msg.sender, amount);
    }

    function _close(Bounty storage b, address to) private {
        b.closed = true;
        credit[to] += b.prize;
        b.prize = 0;
    }

    function _send(address to, uint256 amount) private {
        (bool ok,) = to.call{value: amount}("");
        require(ok, "send failed");
    }
}
