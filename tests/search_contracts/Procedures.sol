// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

// Procedures of several steps and parties. Each abstract contract has a faulty and a sound form.

function pay(address to, uint256 amount) {
    (bool ok,) = to.call{value: amount}("");
    require(ok, "unpaid");
}

contract Queue {
    struct Request {
        address who;
        uint256 amount;
        uint256 due;
    }

    address keeper = msg.sender;
    mapping(address => uint256) public held;
    Request[] requests;

    function put() external payable {
        held[msg.sender] += msg.value;
    }

    function ask(uint256 amount) external returns (uint256) {
        held[msg.sender] -= amount;
        requests.push(Request(msg.sender, amount, 0));
        return requests.length - 1;
    }

    function allow(uint256 id) external {
        require(msg.sender == keeper && requests[id].due == 0 && requests[id].amount > 0);
        requests[id].due = block.timestamp + 3 days;
    }

    function take(uint256 id) external {
        Request memory request = requests[id];
        require(request.who == msg.sender && request.due != 0 && block.timestamp >= request.due);
        delete requests[id];
        pay(msg.sender, request.amount);
    }
}

abstract contract Safe {
    struct Payment {
        address to;
        uint256 amount;
        uint256 backers;
        bool done;
    }

    mapping(address => bool) isKeeper;
    mapping(uint256 => mapping(address => bool)) backs;
    Payment[] payments;

    constructor(address[] memory keepers) payable {
        require(keepers.length >= 3);
        for (uint256 i; i < keepers.length; i++) isKeeper[keepers[i]] = true;
    }

    function mayBack() internal view virtual returns (bool);

    function suggest(address to, uint256 amount) external returns (uint256) {
        payments.push(Payment(to, amount, 0, false));
        return payments.length - 1;
    }

    function back(uint256 id) external {
        require(mayBack() && id < payments.length && !backs[id][msg.sender]);
        backs[id][msg.sender] = true;
        payments[id].backers++;
    }

    function carryOut(uint256 id) external {
        require(payments[id].backers >= 2 && !payments[id].done);
        payments[id].done = true;
        pay(payments[id].to, payments[id].amount);
    }
}

contract OpenSafe is Safe {
    constructor(address[] memory keepers) payable Safe(keepers) {}

    function mayBack() internal pure override returns (bool) {
        return true;
    }
}

contract SoundSafe is Safe {
    constructor(address[] memory keepers) payable Safe(keepers) {}

    function mayBack() internal view override returns (bool) {
        return isKeeper[msg.sender];
    }
}

abstract contract Channels {
    struct Channel {
        address payer;
        address payee;
        uint256 deposit;
        uint256 drawn;
    }

    mapping(bytes32 => Channel) channels;
    uint256 opened;

    function due(Channel storage channel, uint256 total) internal view virtual returns (uint256);

    function open(address payee) external payable returns (bytes32 channelId) {
        require(payee != msg.sender && msg.value > 0);
        channelId = keccak256(abi.encode(msg.sender, payee, opened++));
        channels[channelId] = Channel(msg.sender, payee, msg.value, 0);
    }

    function draw(bytes32 channelId, uint256 total, uint8 v, bytes32 r, bytes32 s) external {
        Channel storage channel = channels[channelId];
        require(msg.sender == channel.payee && total <= channel.deposit);
        bytes32 voucher = keccak256(abi.encode(address(this), channelId, total));
        bytes32 digest = keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", voucher));
        require(ecrecover(digest, v, r, s) == channel.payer);
        uint256 amount = due(channel, total);
        channel.drawn = total;
        pay(msg.sender, amount);
    }

    function release(bytes32 channelId) external {
        Channel memory channel = channels[channelId];
        require(msg.sender == channel.payee);
        delete channels[channelId];
        pay(channel.payer, channel.deposit - channel.drawn);
    }
}

contract LeakyChannels is Channels {
    function due(Channel storage, uint256 total) internal pure override returns (uint256) {
        return total;
    }
}

contract SoundChannels is Channels {
    function due(Channel storage channel, uint256 total) internal view override returns (uint256) {
        return total - channel.drawn;
    }
}

abstract contract Sales {
    enum State {
        Paid,
        Shipped,
        Received,
        Refunded
    }

    struct Sale {
        address buyer;
        address seller;
        uint256 price;
        State state;
    }

    Sale[] sales;

    function isRefundable(State state) internal pure virtual returns (bool);

    function order(address seller) external payable returns (uint256) {
        require(seller != msg.sender);
        sales.push(Sale(msg.sender, seller, msg.value, State.Paid));
        return sales.length - 1;
    }

    function ship(uint256 id) external {
        require(msg.sender == sales[id].seller && sales[id].state == State.Paid);
        sales[id].state = State.Shipped;
    }

    function confirm(uint256 id) external {
        require(msg.sender == sales[id].buyer && sales[id].state == State.Shipped);
        sales[id].state = State.Received;
        pay(sales[id].seller, sales[id].price);
    }

    function refund(uint256 id) external {
        require(msg.sender == sales[id].seller && isRefundable(sales[id].state));
        sales[id].state = State.Refunded;
        pay(sales[id].buyer, sales[id].price);
    }
}

contract TwiceEnded is Sales {
    function isRefundable(State state) internal pure override returns (bool) {
        return state != State.Refunded;
    }
}

contract SoundSales is Sales {
    function isRefundable(State state) internal pure override returns (bool) {
        return state <= State.Shipped;
    }
}

abstract contract Post {
    address keeper = msg.sender;
    uint256 posted;
    mapping(uint256 => bytes32) parcels;

    event Posted(uint256 number);

    function strike(uint256 number) internal virtual;

    function post(address to) external payable {
        posted++;
        parcels[posted] = keccak256(abi.encode(msg.sender, to, msg.value, posted));
        emit Posted(posted);
    }

    function relay(address a, address b, uint256 c, uint256 d) external {
        require(parcels[d] == keccak256(abi.encode(a, b, c, d)));
        strike(d);
        pay(b, c);
    }
}

contract ForgetfulPost is Post {
    function strike(uint256) internal override {}
}

contract SoundPost is Post {
    function strike(uint256 number) internal override {
        delete parcels[number];
    }
}

interface Borrower {
    function useLoan() external;
}

contract Seats {
    mapping(address => uint256) public balanceOf;
    mapping(address => uint256) public movedIn;
    uint256 public constant totalSupply = 1_000_000 ether;

    constructor() {
        balanceOf[msg.sender] = totalSupply;
    }

    function transfer(address to, uint256 amount) external returns (bool) {
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        if (amount > 0) movedIn[to] = block.number;
        return true;
    }

    function approve(address, uint256) external pure returns (bool) {
        return true;
    }

    function maxFlashLoan(address) external pure returns (uint256) {
        return totalSupply;
    }

    function lend(uint256 amount) external {
        require(amount <= totalSupply);
        balanceOf[msg.sender] += amount;
        movedIn[msg.sender] = block.number;
        Borrower(msg.sender).useLoan();
        balanceOf[msg.sender] -= amount;
    }
}

abstract contract Assembly {
    struct Bill {
        address to;
        uint256 amount;
        uint256 due;
    }

    Seats public immutable seats;
    Bill[] bills;

    constructor(Seats seats_) payable {
        seats = seats_;
    }

    function weight() internal view virtual returns (uint256);

    function draft(address to, uint256 amount) external returns (uint256) {
        bills.push(Bill(to, amount, 0));
        return bills.length - 1;
    }

    function pass(uint256 id) external { // weighs the loan
        require(weight() * 2 > seats.totalSupply() && bills[id].amount > 0);
        bills[id].due = block.timestamp + 1;
    }

    function spend(uint256 id) external {
        Bill memory bill = bills[id];
        require(bill.due != 0 && block.timestamp >= bill.due);
        delete bills[id];
        pay(bill.to, bill.amount);
    }
}

contract HastyAssembly is Assembly {
    constructor(Seats seats_) payable Assembly(seats_) {}

    function weight() internal view override returns (uint256) {
        return seats.balanceOf(msg.sender);
    }
}

contract SoundAssembly is Assembly {
    constructor(Seats seats_) payable Assembly(seats_) {}

    function weight() internal view override returns (uint256) {
        return seats.movedIn(msg.sender) < block.number ? seats.balanceOf(msg.sender) : 0;
    }
}

/// A simple majority of the votes cast decides. Whoever objects has a week to say so.
contract SoundMeeting {
    struct Motion {
        address to;
        uint256 amount;
        uint256 ends;
        int256 lead;
    }

    mapping(address => uint256) public dues;
    mapping(uint256 => mapping(address => bool)) voted;
    Motion[] motions;

    function join() external payable {
        dues[msg.sender] += msg.value;
    }

    function move(address to, uint256 amount) external returns (uint256) {
        motions.push(Motion(to, amount, block.timestamp + 7 days, 0));
        return motions.length - 1;
    }

    function vote(uint256 id, bool aye) external {
        require(block.timestamp < motions[id].ends && !voted[id][msg.sender] && dues[msg.sender] > 0);
        voted[id][msg.sender] = true;
        motions[id].lead += aye ? int256(dues[msg.sender]) : -int256(dues[msg.sender]);
    }

    function close(uint256 id) external {
        Motion memory motion = motions[id];
        require(block.timestamp >= motion.ends && motion.lead > 0);
        delete motions[id];
        pay(motion.to, motion.amount);
    }
}

/// Anyone may take on a job that is posted, and is paid when she says that it is done.
contract SoundJobs {
    struct Job {
        address client;
        address referee;
        address worker;
        uint256 wage;
    }

    Job[] jobs;

    function offer(address referee) external payable returns (uint256) {
        jobs.push(Job(msg.sender, referee, address(0), msg.value));
        return jobs.length - 1;
    }

    function accept(uint256 id) external {
        require(jobs[id].worker == address(0));
        jobs[id].worker = msg.sender;
    }

    function approve(uint256 id) external {
        Job memory job = jobs[id];
        require(msg.sender == job.referee && job.worker != address(0));
        jobs[id].wage = 0;
        pay(job.worker, job.wage);
    }

    function cancel(uint256 id) external {
        Job memory job = jobs[id];
        require(msg.sender == job.client);
        jobs[id].wage = 0;
        pay(job.client, job.wage);
    }
}

contract Handshake {
    struct Deal {
        address payer;
        address payee;
        uint256 left;
    }

    Deal[] deals;

    function fund(address payee) external payable returns (uint256) {
        require(payee != msg.sender);
        deals.push(Deal(msg.sender, payee, msg.value));
        return deals.length - 1;
    }

    function split(uint256 id, uint256 amount, bytes calldata payerSig, bytes calldata payeeSig) external {
        Deal storage deal = deals[id];
        require(signer(keccak256(abi.encode("pay", address(this), id, amount, deal.left)), payerSig) == deal.payer);
        require(signer(keccak256(abi.encode("get", address(this), id, amount)), payeeSig) == deal.payee);
        deal.left -= amount;
        pay(deal.payee, amount);
    }

    function signer(bytes32 digest, bytes calldata sig) private pure returns (address who) {
        who = ecrecover(digest, uint8(sig[64]), bytes32(sig[:32]), bytes32(sig[32:64]));
        require(who != address(0));
    }
}

contract NearBank {
    uint16 public immutable shore;
    bytes32[] public tickets;

    constructor(uint16 shore_) {
        shore = shore_;
    }

    function board(uint16 towards, address passenger) external payable returns (uint256) {
        require(towards != shore);
        tickets.push(keccak256(abi.encode(towards, passenger, msg.value)));
        return tickets.length - 1;
    }
}

/// What a passenger does not accept is kept for her, and is never struck off.
contract FarBank {
    address keeper = msg.sender;
    uint16 immutable shore;
    NearBank immutable near;
    mapping(uint256 => bool) landed;
    mapping(uint256 => address) keptFor;
    mapping(uint256 => uint256) kept;

    constructor(uint16 shore_, NearBank near_) payable {
        (shore, near) = (shore_, near_);
    }

    function land(uint256 id, address passenger, uint256 amount) external {
        require(near.tickets(id) == keccak256(abi.encode(shore, passenger, amount)) && !landed[id]);
        landed[id] = true;
        if (!payable(passenger).send(amount)) (keptFor[id], kept[id]) = (passenger, amount);
    }

    function collect(uint256 id) external {
        require(keptFor[id] == msg.sender);
        pay(msg.sender, kept[id]);
    }

    function close() external {
        require(msg.sender == keeper);
        pay(keeper, address(this).balance);
    }
}
