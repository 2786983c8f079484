// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

contract Picky {
    struct Terms {
        uint16 feeBps;
        address[] signers;
    }

    uint256 public closes;

    constructor(Terms memory terms, uint256 threshold, uint256 deadline, string memory title) {
        require(terms.feeBps > 0 && terms.feeBps <= 500, "fee");
        require(threshold > 1 && threshold <= terms.signers.length, "threshold");
        require(terms.signers[0] != terms.signers[1], "signers");
        require(deadline > block.timestamp && bytes(title).length > 0, "deadline or title");
        closes = deadline;
    }
}

contract Endowed {
    constructor() payable {
        require(msg.value == 3.5 ether, "wrong endowment");
    }
}

contract Hopeless {
    constructor(uint256) {
        revert("never");
    }
}

contract Bottomless {
    uint256[] private filler;

    constructor() {
        while (true) filler.push(1);
    }
}

contract Safe {
    IERC20 public immutable asset;
    mapping(address => uint256) public credit;

    constructor(address a) {
        asset = IERC20(a);
    }

    function deposit(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += amount;
    }

    function withdraw(uint256 amount) external {
        credit[msg.sender] -= amount;
        asset.transfer(msg.sender, amount);
    }
}

contract Cloakroom {
    IERC721 public immutable items;
    mapping(uint256 => address) private leftBy;

    constructor(IERC721 items_) {
        items = items_;
    }

    function leave(uint256 id) external {
        items.transferFrom(msg.sender, address(this), id);
        leftBy[id] = msg.sender;
    }

    function fetch(uint256 id) external {
        require(leftBy[id] == msg.sender);
        delete leftBy[id];
        items.transferFrom(address(this), msg.sender, id);
    }
}

contract Farm {
    IERC20 public stakeToken;
    IERC20 public rewardToken;

    constructor(IERC20 stake_, IERC20 reward_) {
        stakeToken = stake_;
        rewardToken = reward_;
    }

    function stake(uint256 amount) external {
        stakeToken.transferFrom(msg.sender, address(this), amount);
        rewardToken.transfer(msg.sender, amount / 100);
    }
}

interface IRates {
    function rate() external view returns (uint256);
}

contract Rates {
    function rate() external pure returns (uint256) {
        return 7;
    }
}

contract Quoter {
    IRates private source;

    constructor(address where) {
        source = IRates(where);
    }

    function quote() external view returns (uint256) {
        return source.rate();
    }
}

contract Initialised {
    address public admin;
    uint256 public limit;

    function initialize(address admin_, uint256 limit_) external {
        require(admin == address(0) && limit_ > 0);
        (admin, limit) = (admin_, limit_);
    }
}

contract Shut is Owned, Bank {
    bool private open;

    function begin() external onlyOwner {
        open = true;
    }

    function halt() external onlyOwner {
        open = false;
    }

    function deposit() public payable override {
        require(open, "shut");
        super.deposit();
    }
}

contract Club is Owned, Bank {
    mapping(address => bool) public member;

    function admit(address who) external onlyOwner {
        member[who] = true;
    }

    function deposit() public payable override {
        require(member[msg.sender], "members only");
        super.deposit();
    }
}

contract Listing is Owned, Bank {
    bool private listed;
    bool private launched;

    function list() external onlyOwner {
        listed = true;
    }

    function launch() external onlyOwner {
        launched = true;
    }

    function delist() external onlyOwner {
        listed = false;
    }

    function deposit() public payable override {
        require(listed && launched);
        super.deposit();
    }
}

library Doubling {
    function twice(uint256 n) public pure returns (uint256) {
        return 2 * n;
    }
}

contract Linked {
    function answer() external pure returns (uint256) {
        return Doubling.twice(21);
    }
}

contract Parent {
    Rates public child = new Rates();
}

contract Mute {
    function transfer(address, uint256) external {}

    function balanceOf(address) external pure returns (uint256) {
        revert("not yet");
    }
}

contract Dated {
    uint256 public constant OPENS = 1_530_000_123;

    constructor() {
        require(block.timestamp < OPENS);
    }
}

contract Till {
    mapping(address => uint256) public held;

    function deposit(IERC20 token, uint256 amount) external {
        require(token.transferFrom(msg.sender, address(this), amount));
        held[address(token)] += amount;
    }
}

contract TwoTokenTill is Till {
    constructor(IERC20 oneToken, IERC20 otherToken) {
        require(oneToken != otherToken);
    }
}

contract Unguardable {
    address private owner = msg.sender;
    bool private unguarded;
    mapping(address => uint256) public credit;

    function unguard() external {
        require(msg.sender == owner);
        unguarded = true;
    }

    function deposit() external payable {
        credit[msg.sender] += msg.value;
    }

    function wipe(address user) external {
        require(msg.sender == owner || unguarded);
        credit[user] = 0;
    }
}
