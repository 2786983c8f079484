// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Rotating savings circle of four, backed by bonds. Each round's recipient gains the others' dues.
// A member who misses a round loses the due plus a 10% fine from the bond to that recipient.
contract BondedSavingsCircle {
    uint256 public constant SIZE = 4;
    IERC20 public immutable token;
    uint256 public immutable due;
    uint256 public immutable cover;
    address[] public members;
    uint256 public joined;
    uint256 public start;
    uint256 public round;
    mapping(address => bool) public invited;
    mapping(address => uint256) public bond;
    mapping(uint256 => mapping(address => bool)) public paid;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, uint128 due_, address[4] memory members_) {
        require(due_ >= 10, "due too low");
        token = token_;
        due = due_;
        cover = uint256(due_) + due_ / 10;
        for (uint256 i; i < SIZE; i++) {
            require(members_[i] != address(0) && !invited[members_[i]], "bad member");
            invited[members_[i]] = true;
            members.push(members_[i]);
        }
    }

    function join() external nonReentrant {
        require(invited[msg.sender] && start == 0 && bond[msg.sender] == 0, "cannot join");
        bond[msg.sender] = cover * (SIZE - 1);
        if (++joined == SIZE) start = block.timestamp;
        _pull(token, cover * (SIZE - 1));
    }

    function pay(uint256 r) external nonReentrant {
        require(start != 0 && r < SIZE && r == (block.timestamp - start) / 30 days, "wrong round");
        require(invited[msg.sender] && msg.sender != members[r] && !paid[r][msg.sender], "nothing due");
        paid[r][msg.sender] = true;
        credit[members[r]] += due;
        _pull(token, due);
    }

    function closeRound() external nonReentrant {
        uint256 r = round;
        require(start != 0 && r < SIZE && block.timestamp >= start + (r + 1) * 30 days, "round open");
        round = r + 1;
        for (uint256 i; i < SIZE; i++) {
            if (i == r || paid[r][members[i]]) continue;
            bond[members[i]] -= cover;
            credit[members[r]] += cover;
        }
    }

    function releaseBond() external nonReentrant {
        require(start == 0 || round == SIZE, "circle running");
        uint256 amount = bond[msg.sender];
        if (start == 0 && amount > 0) joined--;
        bond[msg.sender] = 0;
        _push(token, msg.sender, amount);
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
