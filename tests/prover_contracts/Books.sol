// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

interface Wrapped {
    function deposit() external payable;
    function transfer(address to, uint256 amount) external returns (bool);
}

/// Takes ether, and pays it back wrapped.
contract WrappingBank {
    Wrapped immutable weth;
    bool immutable forgets;
    mapping(address => uint256) public held;

    constructor(Wrapped weth_, bool forgets_) {
        (weth, forgets) = (weth_, forgets_);
    }

    function put() external payable {
        held[msg.sender] += msg.value;
        weth.deposit{value: msg.value}();
    }

    function take() external {
        weth.transfer(msg.sender, held[msg.sender]);
        if (!forgets) held[msg.sender] = 0;
    }
}

/// Pays a tenth of the stake a day out of whatever it holds, in instalments of at most half the stake.
contract Pyramid {
    mapping(address => uint256) public stake;
    mapping(address => uint256) since;

    function join() external payable {
        require(stake[msg.sender] == 0);
        (stake[msg.sender], since[msg.sender]) = (msg.value, block.timestamp);
    }

    function collect() external {
        uint256 due = stake[msg.sender] * (block.timestamp - since[msg.sender]) / 10 days;
        since[msg.sender] = block.timestamp;
        payable(msg.sender).transfer(due < stake[msg.sender] / 2 ? due : stake[msg.sender] / 2);
    }
}

/// The sender may take a present back until it is opened.
contract Presents {
    mapping(address => mapping(address => uint256)) public wrapped;

    function give(address to) external payable {
        wrapped[msg.sender][to] += msg.value;
    }

    function open(address from) external {
        _pay(from, msg.sender);
    }

    function recall(address to) external {
        _pay(msg.sender, to);
    }

    function _pay(address from, address to) private {
        uint256 amount = wrapped[from][to];
        wrapped[from][to] = 0;
        payable(msg.sender).transfer(amount);
    }
}

/// Repays those who are outbid. The winning bid stays for ever.
contract Bonfire {
    uint256 immutable ends = block.timestamp + 1 days;
    address public leader;
    uint256 top;

    function bid() external payable {
        require(block.timestamp < ends && msg.value > top);
        if (top > 0) payable(leader).transfer(top);
        (leader, top) = (msg.sender, msg.value);
    }

    function close() external {
        require(block.timestamp >= ends);
        top = 0;
    }
}

/// Repays only the first guest. What the others left stays for ever, and `burnt` may say so.
contract Cloakroom {
    uint256 immutable ends = block.timestamp + 1 days;
    bool immutable counts;
    address first;
    uint256 hers;
    uint256 public burnt;

    constructor(bool counts_) {
        counts = counts_;
    }

    function leave() external payable {
        require(block.timestamp < ends && msg.value > 0);
        if (first == address(0)) (first, hers) = (msg.sender, msg.value);
    }

    function close() external {
        require(block.timestamp >= ends && hers > 0);
        uint256 amount = hers;
        hers = 0;
        payable(first).transfer(amount);
        if (counts) burnt = address(this).balance;
    }
}

/// No search for a way out guesses the size of a batch.
contract QueuedPool {
    struct Request {
        address owner;
        uint256 assets;
        uint256 due;
    }

    uint256 public totalShares;
    uint256 public held;
    uint256 public queued;
    uint256 public next;
    Request[] requests;
    mapping(address => uint256) public shares;
    mapping(address => uint256) public credit;

    bool immutable countsQueued;

    constructor(bool countsQueued_) {
        countsQueued = countsQueued_;
    }

    function backing() public view returns (uint256) {
        return countsQueued ? held : held - queued;
    }

    function stake() external payable {
        uint256 minted = totalShares == 0 ? msg.value : msg.value * totalShares / backing();
        shares[msg.sender] += minted;
        totalShares += minted;
        held += msg.value;
    }

    function request(uint256 amount) external {
        uint256 assets = amount * backing() / totalShares;
        shares[msg.sender] -= amount;
        totalShares -= amount;
        queued += assets;
        requests.push(Request(msg.sender, assets, block.timestamp + 3 days));
    }

    function serve(uint256 count) external {
        require(count % 100 == 37, "no such batch");
        for (; count > 0 && next < requests.length; count--) {
            Request memory first = requests[next];
            if (first.due > block.timestamp || first.assets > held) break;
            held -= first.assets;
            queued -= first.assets;
            credit[first.owner] += first.assets;
            next++;
        }
    }

    function collect() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "pay");
    }
}
