// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import "./Common.sol";

/// A first depositor can inflate the price of a share.
contract ShareBank {
    uint256 internal total;
    mapping(address => uint256) public shares;

    function deposit() external payable {
        mint();
    }

    function mint() internal returns (uint256 minted) {
        minted = total == 0 ? msg.value : msg.value * total / (address(this).balance - msg.value);
        shares[msg.sender] += minted;
        total += minted;
    }

    function withdraw() external {
        uint256 held = shares[msg.sender];
        uint256 amount = address(this).balance * held / total;
        (shares[msg.sender], total) = (0, total - held);
        pay(msg.sender, amount);
    }
}

contract LimitedShareBank is ShareBank {
    function depositForAtLeast(uint256 least) external payable {
        require(mint() >= least, "too few shares");
    }
}

/// Sound: jars are opened in order, and anyone may fill any jar.
contract Jars {
    address[] private holders;
    mapping(uint256 => uint256) private held;

    function open() external returns (uint256 id) {
        holders.push(msg.sender);
        return holders.length - 1;
    }

    function fill(uint256 id) external payable {
        held[id] += msg.value;
    }

    function empty(uint256 id) external {
        require(mayEmpty(id), "not hers");
        uint256 amount = held[id];
        held[id] = 0;
        pay(msg.sender, amount);
    }

    function mayEmpty(uint256 id) internal view virtual returns (bool) {
        return holders[id] == msg.sender;
    }
}

contract OpenJars is Jars {
    function mayEmpty(uint256) internal pure override returns (bool) {
        return true;
    }
}

/// Sound: a claim on a holder's credit stands if she does not answer it within a week.
contract ChallengedBank is Bank {
    mapping(address => uint256) private claimedAt;

    function claim(address holder) external {
        claimedAt[holder] = block.timestamp;
    }

    function settle(address holder) external {
        require(claimedAt[holder] != 0 && block.timestamp > claimedAt[holder] + 7 days, "not yet");
        pay(msg.sender, release(holder));
    }
}

/// Locks deposits for a month. Then anyone may collect them, and not only their holders.
contract TermBank is Bank {
    uint256 private immutable opensAt = block.timestamp + 30 days;

    function withdraw() public override {
        withdrawFor(msg.sender);
    }

    function withdrawFor(address holder) public {
        require(block.timestamp > opensAt, "locked");
        pay(msg.sender, release(holder));
    }
}

/// Sound: a holder has the lock's month, and then another, before her deposit is abandoned.
contract AbandonedBank is Bank {
    uint256 private immutable opensAt = block.timestamp + 30 days;

    function withdraw() public override {
        require(block.timestamp > opensAt, "locked");
        super.withdraw();
    }

    function withdrawFor(address holder) public {
        require(block.timestamp > opensAt + 30 days, "not abandoned");
        pay(msg.sender, release(holder));
    }
}

/// Takes ether and tokens together, as a pool's liquidity is added.
contract TwoAssetShareBank is ShareBank {
    function depositWith(IERC20 token, uint256 tokens) external payable {
        token.transferFrom(msg.sender, address(this), tokens);
        mint();
    }
}

contract ReceivingShareBank is ShareBank {
    receive() external payable {}
}

/// A first depositor can inflate the price of a share, by a transfer of tokens.
contract TokenShareBank {
    IERC20 private immutable token;
    uint256 private total;
    mapping(address => uint256) public shares;

    constructor(IERC20 token_) {
        token = token_;
    }

    function deposit(uint256 amount) external {
        uint256 minted = total == 0 ? amount : amount * total / token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        shares[msg.sender] += minted;
        total += minted;
    }

    function withdraw() external {
        uint256 held = shares[msg.sender];
        uint256 amount = token.balanceOf(address(this)) * held / total;
        (shares[msg.sender], total) = (0, total - held);
        token.transfer(msg.sender, amount);
    }
}

/// A deposit of a week's standing may be withdrawn again and again.
contract SeniorBank is Bank {
    mapping(address => uint256) private since;

    function deposit() public payable override {
        if (since[msg.sender] == 0) since[msg.sender] = block.timestamp;
        super.deposit();
    }

    function withdraw() public override {
        if (block.timestamp > since[msg.sender] + 7 days) pay(msg.sender, credit[msg.sender]);
        else super.withdraw();
    }
}
